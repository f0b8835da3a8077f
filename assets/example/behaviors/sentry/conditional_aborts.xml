<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Sentry" Blackboard="Watch" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Selector" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="No service: conditions are polled" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Sequence" ConditionalAborts="Both" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Red" Text="Chase: starts and stops with its condition" />
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.Condition" Enable="true" HasOwnPrefabData="false" Id="2" Operator="Equal" Opl="Self.Sentry::SeesIntruder()" Opr="const bool true" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="Asked again every tick" />
              </Node>
              <Node Class="PluginBehaviac.Nodes.Assignment" CastRight="false" Enable="true" HasOwnPrefabData="false" Id="3" Opl="espalier::Object @Key.Combat::target" Opr="Self.Sentry::Intruder()" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.SetVector" Enable="true" HasOwnPrefabData="false" Id="4" Opl="espalier::Vector @Key.Watch::lastSeen" Opr="Self.Sentry::IntruderPosition()" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.SetBool" Enable="true" HasOwnPrefabData="false" Id="5" Opl="bool @Key.Watch::alarm" Opr="const bool true" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="6" PrefabName="" PrefabNodeId="-1" Radius="const float 1" Target="espalier::Object @Key.Combat::target" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.PlayAnimation" Animation="const string &quot;attack&quot;" Enable="true" HasOwnPrefabData="false" Id="7" Looping="false" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.Sequence" ConditionalAborts="LowerPriority" Enable="true" HasOwnPrefabData="false" Id="8" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Orange" Text="Search: any sentry's alarm ends a patrol" />
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.Condition" Enable="true" HasOwnPrefabData="false" Id="9" Operator="Equal" Opl="bool @Key.Watch::alarm" Opr="const bool true" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.TimeLimit" Enable="true" HasOwnPrefabData="false" Id="10" PrefabName="" PrefabNodeId="-1" Time="const float 8000">
                <Comment Background="NoColor" Text="" />
                <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="11" Operator="Assign" Opl="bool @Key.Watch::alarm" Opr1="&quot;&quot;" Opr2="const bool false" Phase="Both" PrefabAttachmentId="-1" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="12" PrefabName="" PrefabNodeId="-1">
                    <Comment Background="NoColor" Text="" />
                    <Connector Identifier="GenericChildren">
                      <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="13" PrefabName="" PrefabNodeId="-1" Radius="const float 1" Target="espalier::Vector @Key.Watch::lastSeen" Timeout="const float 0">
                        <Comment Background="NoColor" Text="" />
                      </Node>
                      <Node Class="Espalier.PlayAnimation" Animation="const string &quot;look_around&quot;" Enable="true" HasOwnPrefabData="false" Id="14" Looping="false" PrefabName="" PrefabNodeId="-1">
                        <Comment Background="NoColor" Text="" />
                      </Node>
                    </Connector>
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="15" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Green" Text="Patrol, while all is quiet" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.RotateTo" Enable="true" HasOwnPrefabData="false" Id="16" Precision="const float 10" PrefabName="" PrefabNodeId="-1" Target="espalier::Vector @Key.Watch::gate">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="17" PrefabName="" PrefabNodeId="-1" Radius="const float 0.5" Target="espalier::Vector @Key.Watch::gate" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.RandomWait" Deviation="const float 400" Enable="true" HasOwnPrefabData="false" Id="18" PrefabName="" PrefabNodeId="-1" Time="const float 1000">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.RotateTo" Enable="true" HasOwnPrefabData="false" Id="19" Precision="const float 10" PrefabName="" PrefabNodeId="-1" Target="espalier::Vector @Key.Watch::tower">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="20" PrefabName="" PrefabNodeId="-1" Radius="const float 0.5" Target="espalier::Vector @Key.Watch::tower" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.RandomWait" Deviation="const float 400" Enable="true" HasOwnPrefabData="false" Id="21" PrefabName="" PrefabNodeId="-1" Time="const float 1000">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>