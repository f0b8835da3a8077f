<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Dog" Blackboard="Yard" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="_$local_task_param_$_0" Type="XMLPluginBehaviac.espalier_Object" DefaultValue="null" DisplayName="thing" Desc="What to bring." Display="false" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Task" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1" Prototype="Self.Dog::Fetch(null)">
        <Comment Background="Violet" Text="A command that the game pushes" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1" Radius="const float 0.5" Target="espalier::Object Self.Dog::_$local_task_param_$_0" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.Retry" Count="const int 3" Enable="true" HasOwnPrefabData="false" Id="3" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="A ball can slip away" />
                <Connector Identifier="GenericChildren">
                  <Node Class="Espalier.CustomTask" Data="const string &quot;&quot;" Enable="true" HasOwnPrefabData="false" Id="4" PrefabName="" PrefabNodeId="-1" TaskName="Grab">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="5" PrefabName="" PrefabNodeId="-1" Radius="const float 1" Target="espalier::Object @Key.Yard::master" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.CustomTask" Data="const string &quot;&quot;" Enable="true" HasOwnPrefabData="false" Id="6" PrefabName="" PrefabNodeId="-1" TaskName="Drop">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>